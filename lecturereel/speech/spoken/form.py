"""Turning a displayed line into words alone."""

import re
import unicodedata
from collections.abc import Mapping

from lecturereel.plain_text import canonical
from lecturereel.speech.spoken.english import ENGLISH
from lecturereel.speech.spoken.korean import KOREAN
from lecturereel.speech.spoken.notation import CLOSE, OPEN, SYMBOL, said

LANGUAGES = {"en": ENGLISH, "ko": KOREAN}

_PLAIN = str.maketrans({"’": "'", "∥": "‖", "∆": "Δ", "µ": "μ", "⋅": "·", "…": ",", OPEN: "", CLOSE: ""})
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵗⁿ", "0123456789−tn")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢₜₖₙ", "0123456789itkn")


def spoken_form(text: str, lang: str, lexicon: Mapping[str, str]) -> str:
    """What a voice is given for `text`: letters and the punctuation that it pauses on.

    Numbers are read from their digits as displayed, so signs and trailing zeros are heard.
    """
    language = LANGUAGES[lang]
    terms = {**language.terms, **{_normalised(shown): words for shown, words in lexicon.items()}}
    shown = _normalised(text)
    text = _linear(_read_terms(shown, terms))
    for pattern, reading in language.rules:
        text = re.sub(pattern, reading, text)
    text = text.translate({ord(symbol): said(words) for symbol, words in language.symbols.items()})
    text = _tidy(language.finish(text))
    # An abbreviation's full stop went with it, but may have ended the sentence too.
    return f"{text}." if shown.endswith(".") and text[-1:].isalpha() else text


def _normalised(text: str) -> str:
    return canonical(text.translate(_PLAIN).replace("||", "‖"))


def _read_terms(text: str, terms: Mapping[str, str]) -> str:
    def whole(term: str) -> str:
        # A term is never part of a longer Latin word or number. A Korean particle may follow it.
        before = r"(?<![^\W_])(?<!\d[.,])" if term[0].isalnum() else ""
        if "가" <= term[0] <= "힣":
            before = r"(?<![^\W\d_])"  # a counter follows its number directly
        after = r"(?![A-Za-z\d]|(?<=\d)[.,]\d)" if term[-1].isalnum() else ""
        return before + re.escape(term) + after

    present = sorted((term for term in terms if term and term in text), key=len, reverse=True)
    if not present:
        return text
    return re.sub("|".join(map(whole, present)), lambda match: said(terms[match[0]]), text)


def _linear(text: str) -> str:
    """Write raised and lowered characters, digits and signs in one way, for the rules to match."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵗⁿ]+", lambda match: f"^({match[0].translate(_RAISED)})", text)
    text = re.sub("[₀-₉ᵢₜₖₙ]+", lambda match: f"_{match[0].translate(_LOWERED)}", text)
    text = re.sub("[Ⅰ-Ⅻⅰ-ⅻ]", lambda match: f"{unicodedata.numeric(match[0]):.0f}", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " + ", text)
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    text = re.sub(r"\d", lambda match: str(int(match[0])), text)
    text = re.sub(rf"(?<![^\s(\[{{^=/,<>])-(?=[\d∞$€£¥₩]|\.\d|{SYMBOL})", "−", text)
    text = re.sub(r"(?<=\d) - (?=\d)", " − ", text)
    return re.sub(r"(?<![^\s(−])\.(?=\d)", "0.", text)


def _tidy(text: str) -> str:
    text = re.sub(r"\s*[—–]\s*|\s-\s|\s[(\[]|[)\]](?=\s)", ", ", text)
    text = "".join(c if unicodedata.category(c)[0] in "LM" or c in ".,;:?!'-" else " " for c in text)
    text = re.sub(r"(?<!\w)-|-(?!\w)", " ", text)
    text = re.sub(r"\s+(?=[.,;:?!]|'s\b)", "", text)
    text = re.sub(r",+(?=[.,;:?!])|(?<=[.;:?!]),+", "", text)
    return " ".join(text.split()).lstrip(".,;:?! ")
