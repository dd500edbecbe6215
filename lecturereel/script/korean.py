"""Korean particles, which agree with the last sound of whatever they follow."""

import re

_RIEUL = 8
_OTHER_CONSONANT = 1
_DIGIT_NAMES = "영일이삼사오육칠팔구"
_AFTER_CONSONANT = tuple("은이을과으아")


def _final_of_syllable(syllable: str) -> int:
    return (ord(syllable) - ord("가")) % 28


def _final_of_number(number: str) -> int:
    digits = number.replace(",", "")
    if "." not in digits and digits.endswith("0") and int(digits):
        zeros = len(digits) - len(digits.rstrip("0"))
        return 0 if 12 <= zeros < 16 else _OTHER_CONSONANT  # 십, 백, 천, 만 and 억 end in one; 조 does not
    return _final_of_syllable(_DIGIT_NAMES[int(digits[-1])])


def _final_of_latin(word: str) -> int:
    if len(word) == 1 or word.isupper():  # spelled out: 엘, 알, 엠, 엔
        return _RIEUL if word[-1] in "LRlr" else _OTHER_CONSONANT if word[-1] in "MNmn" else 0
    word = word.lower()
    if re.search(r"le?$", word):
        return _RIEUL
    return _OTHER_CONSONANT if re.search(r"([mn]e?|ng|ck|ook|(^|[^aeiou])[aeiou][bckpt])$", word) else 0


def final_consonant(text: str) -> int:
    """The jongseong index of the last syllable of `text` when read aloud; 0 after a vowel."""
    ending = re.search(r"(?:([가-힣])|([0-9](?:[0-9,.]*[0-9])?)|([A-Za-z]+)|[%∞]|[^\W_])[^\w%∞]*$", text)
    syllable, number, word = ending.groups() if ending else (None, None, None)
    if syllable:
        return _final_of_syllable(syllable)
    if number:
        return _final_of_number(number)
    return _final_of_latin(word) if word else 0  # 퍼센트, 무한대 and the Greek letters end in a vowel


def particle(text: str, first: str, second: str) -> str:
    """Whichever of the two forms follows `text`. They may be given in either order."""
    if second.startswith(_AFTER_CONSONANT) and not first.startswith(_AFTER_CONSONANT):
        first, second = second, first
    final = final_consonant(text)
    return second if not final or (final == _RIEUL and first.startswith("으")) else first
