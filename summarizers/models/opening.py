"""Opens a model on the engine that suits it and the hardware."""

import torch

from summarizers.models import hardware
from summarizers.models.checkpoints import read_config
from summarizers.models.conversion import FAMILIES, converted
from summarizers.models.engines import Encoder, Writer
from summarizers.models.int8_engine import Int8Encoder, Int8Writer
from summarizers.models.torch_engine import TorchEncoder, TorchWriter


def _runs_in_int8(name: str, place: torch.device) -> bool:
    return place.type == "cpu" and hardware.precision() == "auto" and read_config(name).model_type in FAMILIES


def open_encoder(name: str, auto_class: str) -> Encoder:
    if _runs_in_int8(name, hardware.encoder_device()) and not read_config(name).is_encoder_decoder:
        return Int8Encoder(converted(name, auto_class))
    return TorchEncoder(name, auto_class)


def open_writer(name: str) -> Writer:
    if _runs_in_int8(name, hardware.device()) and read_config(name).is_encoder_decoder:
        return Int8Writer(converted(name, "AutoModelForSeq2SeqLM"))
    return TorchWriter(name)
