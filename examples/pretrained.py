"""What the examples of pretrained models share: finding a model's files, and reporting bad input."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path


def find_file(model: str, name: str = "model.safetensors") -> Path:
    """The file in a folder, or else that of the model with that name on Hugging Face."""
    if Path(model).is_dir():
        if not Path(model, name).is_file():
            raise FileNotFoundError(f"the folder {model} has no {name}")
        return Path(model, name)
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model, name))
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise FileNotFoundError(f"{model} is no folder, and Hugging Face gave no {name} for it: {reason}") from None


def argument_text(argument: str) -> str:
    """A command's argument as a tokenizer takes it. Bytes that the locale could not decode are read as UTF-8."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def run(main: Callable[[], object]) -> None:
    """Runs a command, which ends with one line if its input is bad."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # the terminal may lack the text's characters
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
