"""Writes scenes/radio/next_tokens.json: how GPT-2 continues two prompts, always with its likeliest token.

Rendering needs only that file. To make it again, in an environment of its own (the model is 550 MB):

    pip install torch transformers
    python scripts/next_tokens.py
"""

import json
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL, REVISION = "openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"
PROMPTS = {
    "shakespeare": "ROMEO: O fair Juliet, dost thou not know I love",
    "reddit": "haha lol this is why I love",
}
CANDIDATES, MOST_TOKENS = 4, 8
TARGET = Path(__file__).parents[1] / "scenes" / "radio" / "next_tokens.json"


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION).eval()

    def steps(prompt: str) -> list[dict[str, float]]:
        """The likeliest tokens at each step, up to the end of the sentence."""
        ids, found = [tokenizer.bos_token_id, *tokenizer.encode(prompt)], []
        for _ in range(MOST_TOKENS):
            with torch.no_grad():
                odds, best = model(torch.tensor([ids])).logits[0, -1].softmax(-1).topk(CANDIDATES)
            tokens = [tokenizer.decode(token) for token in best]
            found.append({token: round(p, 5) for token, p in zip(tokens, odds.tolist(), strict=True)})
            ids.append(int(best[0]))
            if tokens[0] in (".", "?", "!"):
                break
        return found

    passages = {name: {"prompt": prompt, "steps": steps(prompt)} for name, prompt in PROMPTS.items()}
    table = {"model": MODEL, "revision": REVISION, "passages": passages}
    TARGET.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
