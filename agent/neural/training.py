"""Fine-tuning one direction with transformers' Seq2SeqTrainer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock
from sacrebleu.metrics.chrf import CHRF
from transformers import (
    DataCollatorForSeq2Seq,
    PrinterCallback,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    TrainerCallback,
    set_seed,
)

from glossator.indexes.errors import GlossatorError, ModelError
from glossator.indexes.hugging_face import quiet
from glossator.indexes.progress import Progress, silent
from glossator.neural.codec import Codec, token_limit
from glossator.neural.direction import plan_direction
from glossator.neural.hub import load_config, load_model, load_tokenizer, model_folder
from glossator.neural.record import Check, TrainingRecord, sentence_hash, trained_for, trained_models
from glossator.neural.run import Pair, Run
from glossator.neural.vocabulary import extend_vocabulary

_CHECKS = 10
_MOST_STEPS_BETWEEN_CHECKS = 500

Example = dict[str, list[int]]


def train(run: Run, on_check: Callable[[Check], None], progress: Progress = silent) -> TrainingRecord:
    """Train, or carry on from the last checkpoint, and keep the weights with the best dev chrF++."""
    base, inherited = _base(run)
    with quiet():
        arguments = _arguments(run)
        leads = arguments.should_save
        with _alone(run.folder) if leads else nullcontext():
            model, codec = _prepare(run, base)
            trainer = _trainer(run, arguments, model, codec)
            if leads:
                trainer.add_callback(_Reporter(on_check, progress))
            _fit(trainer, run.last_checkpoint())
            record = TrainingRecord(
                codec.direction,
                run.recipe.base,
                run.fingerprint,
                [Check(log["step"], log["eval_chrf"]) for log in trainer.state.log_history if "eval_chrf" in log],
                too_long=len(run.train) - len(trainer.train_dataset),
                seen=inherited | {sentence_hash(text) for pair in run.train for text in pair},
            )
            # The other processes must have read the best checkpoint before it is deleted.
            trainer.accelerator.wait_for_everyone()
            if leads:
                with run.publishing() as folder:
                    model.save_pretrained(folder)
                    codec.tokenizer.save_pretrained(folder)
                    record.write(folder)
    return record


def _base(run: Run) -> tuple[Path, frozenset[str]]:
    """The model to start from, and the sentences that an earlier `finetune` has shown it."""
    folder = model_folder(run.recipe.base)
    if models := trained_models(folder):
        folder = folder if folder in models else trained_for(run.recipe.base, models, run.source, run.target)
        return folder, models[folder].seen
    if not load_config(folder).is_encoder_decoder:
        raise ModelError(f"{run.recipe.base} is not a sequence-to-sequence model. Give NLLB or T5 as --base.")
    return folder, frozenset()


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        held = lock.acquire(blocking=False)
    except TimeoutError as error:
        raise GlossatorError(f"{folder}: another run is training it. Wait, or choose another --output.") from error
    with held:
        yield


def _prepare(run: Run, base: Path) -> tuple[Any, Codec]:
    set_seed(run.recipe.seed)
    tokenizer = load_tokenizer(base)
    codec = Codec(tokenizer, plan_direction(tokenizer, run.source, run.target))
    model = load_model(base, to_train=True)
    extend_vocabulary(codec, model, [codec.direction.prefix, *(text for pair in run.train + run.dev for text in pair)])
    model.generation_config.forced_bos_token_id = codec.first_target_token
    return model, codec


def _arguments(run: Run) -> Seq2SeqTrainingArguments:
    recipe = run.recipe
    arguments = Seq2SeqTrainingArguments(
        output_dir=str(run.checkpoints.resolve()),
        num_train_epochs=recipe.epochs,
        per_device_train_batch_size=recipe.batch_size,
        per_device_eval_batch_size=recipe.batch_size,
        learning_rate=recipe.learning_rate,
        warmup_steps=0.05,
        seed=recipe.seed,
        # Adam's state would be twice the size of the model, in memory and in every checkpoint.
        optim="adafactor",
        use_cpu=not torch.accelerator.is_available(),
        bf16=torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False),
        eval_strategy="steps",
        eval_on_start=run.last_checkpoint() is None,
        predict_with_generate=True,
        generation_num_beams=1,
        save_total_limit=2,
        load_best_model_at_end=True,
        metric_for_best_model="chrf",
        report_to="none",
        disable_tqdm=True,
        log_level_replica="error",
    )
    steps = recipe.epochs * len(run.train) / (arguments.train_batch_size * arguments.world_size)
    arguments.eval_steps = arguments.save_steps = min(math.ceil(steps / _CHECKS), _MOST_STEPS_BETWEEN_CHECKS)
    return arguments


def _examples(pairs: list[Pair], codec: Codec, limit: int) -> list[Example]:
    """Pairs that are too long are left out: cutting them would teach the model to drop words."""
    encoded = ({"input_ids": codec.source(source), "labels": codec.target(target)} for source, target in pairs)
    examples = [example for example in encoded if max(map(len, example.values())) <= limit]
    if not examples:
        raise GlossatorError(f"Every training or dev sentence is over the model's {limit} tokens. Split them up.")
    return examples


def _trainer(run: Run, arguments: Seq2SeqTrainingArguments, model: Any, codec: Codec) -> Any:
    limit = token_limit(model.config)
    dev = _examples(run.dev, codec, limit)
    arguments.generation_max_length = min(limit, 2 * max(len(example["labels"]) for example in dev))
    chrf = CHRF(word_order=2, references=[[codec.decode(example["labels"]) for example in dev]])

    def score(output: Any) -> dict[str, float]:
        return {"chrf": chrf.corpus_score([codec.decode(tokens) for tokens in output.predictions], None).score}

    trainer = Seq2SeqTrainer(
        model,
        arguments,
        data_collator=DataCollatorForSeq2Seq(codec.tokenizer, model),
        train_dataset=_examples(run.train, codec, limit),
        eval_dataset=dev,  # type: ignore[arg-type]  # A list is a dataset to torch.
        compute_metrics=score,
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


def _fit(trainer: Any, checkpoint: Path | None) -> None:
    try:
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    except torch.OutOfMemoryError as error:
        raise ModelError("The GPU ran out of memory. Lower --batch-size, or choose a smaller --base.") from error


class _Reporter(TrainerCallback):
    def __init__(self, on_check: Callable[[Check], None], progress: Progress) -> None:
        self._on_check = on_check
        self._progress = progress

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._steps = iter(self._progress(range(state.global_step, state.max_steps), "Training"))
        next(self._steps, None)

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        next(self._steps, None)

    def on_evaluate(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._on_check(Check(state.global_step, kwargs["metrics"]["eval_chrf"]))
