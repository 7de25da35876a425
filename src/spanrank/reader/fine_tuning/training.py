"""One training process. On several GPUs, torchrun starts this module once for each."""

import logging
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from spanrank.data.example_store import load_examples
from spanrank.data.files import atomic_path, read_json
from spanrank.errors import SpanrankError
from spanrank.reader.fine_tuning.checkpoints import MarkWhole
from spanrank.reader.fine_tuning.recipe import Hardware, Recipe
from spanrank.reader.fine_tuning.targets import padded_batch, training_windows
from spanrank.reader.prepare import most_tokens
from spanrank.reader.windows import WindowCutter, WindowSettings

logger = logging.getLogger("spanrank.progress")

JOB_FILE, MODEL_FOLDER = "job.json", "model"


class _Progress(transformers.TrainerCallback):
    def on_log(self, args: Any, state: Any, control: Any, **more: Any) -> None:
        if state.is_world_process_zero and "loss" in more["logs"]:
            steps = state.global_step, state.max_steps
            logger.info("Fine-tuning: step %d of %d, loss %.3f", *steps, more["logs"]["loss"])


def train(work: Path) -> None:
    """Do the job that `work` describes, and leave the model there."""
    job = read_json(work / JOB_FILE)
    recipe, hardware = Recipe(**job["recipe"]), Hardware(**job["hardware"])
    torch.set_num_threads(max(hardware.threads // hardware.processes, 1))
    arguments = _arguments(work, recipe, hardware)
    transformers.set_seed(recipe.seed)  # The new head starts from random weights.
    tokenizer, model = _load(job["base"])
    cutter = WindowCutter(
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()),  # The cutter changes its own.
        WindowSettings(**job["windows"]),
        limit=most_tokens(model, tokenizer),
        cls_id=tokenizer.cls_token_id,
    )
    examples = (example for file in job["files"] for example in load_examples(file))
    trainer = transformers.Trainer(
        model,
        arguments,
        data_collator=partial(
            padded_batch,
            pad_id=model.config.pad_token_id or 0,
            uses_type_ids="token_type_ids" in tokenizer.model_input_names,
        ),
        train_dataset=training_windows(examples, cutter),
        callbacks=[MarkWhole(), _Progress()],
    )
    trainer.remove_callback(transformers.PrinterCallback)
    # A QA head gives a mean loss, which the Trainer must still divide among a step's passes.
    trainer.model_accepts_loss_kwargs = False
    if recipe.epochs:
        trainer.train(resume_from_checkpoint=job["checkpoint"])
    if trainer.is_world_process_zero():
        with atomic_path(work / MODEL_FOLDER) as folder:
            model.save_pretrained(folder)
            tokenizer.save_pretrained(folder)


def _load(base: str) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        kind = transformers.AutoModelForQuestionAnswering
        model = kind.from_pretrained(base, dtype=torch.float32)
        return transformers.AutoTokenizer.from_pretrained(base), model
    except (OSError, ValueError) as error:
        raise SpanrankError(
            f"{base} cannot be fine-tuned for extractive QA ({str(error).splitlines()[0]}). "
            "Choose an encoder that AutoModelForQuestionAnswering loads."
        ) from error


def _arguments(work: Path, recipe: Recipe, hardware: Hardware) -> transformers.TrainingArguments:
    on_cpu, precision = hardware.device == "cpu", recipe.precision
    if precision == "auto" and not on_cpu:
        has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
        precision = "bfloat16" if has_bfloat16 else "float16"
    at_once, passes = hardware.split(recipe.batch)
    return transformers.TrainingArguments(
        output_dir=str(work),
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        warmup_steps=recipe.warmup,  # Below 1, a share of all steps.
        weight_decay=recipe.weight_decay,
        per_device_train_batch_size=at_once,
        gradient_accumulation_steps=passes,
        bf16=precision == "bfloat16",
        fp16=precision == "float16",
        seed=recipe.seed,
        use_cpu=on_cpu,
        ddp_backend="gloo" if on_cpu and hardware.processes > 1 else None,
        ddp_find_unused_parameters=False,
        dataloader_pin_memory=not on_cpu,
        remove_unused_columns=False,
        save_steps=hardware.checkpoint_steps,
        save_total_limit=2,  # The older one stays until the newer is whole.
        logging_steps=min(hardware.checkpoint_steps, 50),
        disable_tqdm=True,
        report_to="none",
    )


if __name__ == "__main__":
    is_first = os.environ["RANK"] == "0"
    logging.basicConfig(format="%(message)s")
    logging.getLogger("spanrank").setLevel(logging.INFO if is_first else logging.ERROR)
    try:
        train(Path(sys.argv[1]))
    except SpanrankError as error:
        sys.exit(f"Error: {error}")
