"""The texts a second of T5-small on rows of triples: greedy, in batches of 32, 30 tokens a text.

    python benchmarks/speed_t5.py ROWS.jsonl COUNT wall|cpu

Loading the model is not timed. Its texts are thrown away: fine-tuning would not change their cost.
"""

import json
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL, BATCH, TOKENS = "google-t5/t5-small", 32, 30


def main(path: str, count: str, clock: str) -> None:
    if clock == "cpu":
        # Threads spin while they wait for each other, which on a busy machine would count as work.
        torch.set_num_threads(1)
    now = time.process_time if clock == "cpu" else time.perf_counter
    rows = [json.loads(line)["data"]["triples"] for line in Path(path).read_bytes().splitlines()]
    wanted = max(BATCH, int(count))
    prompts = [" && ".join(map(" | ".join, rows[n * len(rows) // wanted])) for n in range(wanted)]
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModelForSeq2SeqLM.from_pretrained(MODEL)

    def write(batch: list[str]) -> None:
        tokens = tokenizer(batch, return_tensors="pt", padding=True)
        with torch.inference_mode():
            found = model.generate(**tokens, do_sample=False, min_new_tokens=TOKENS, max_new_tokens=TOKENS)
        tokenizer.batch_decode(found, skip_special_tokens=True)

    write(prompts[:1])
    started = now()
    for at in range(0, len(prompts), BATCH):
        write(prompts[at : at + BATCH])
    print(wanted / (now() - started))


if __name__ == "__main__":
    main(*sys.argv[1:])
