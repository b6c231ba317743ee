"""Opens a model on the engine that suits it and the hardware. Only the engine that is used is imported."""

from summarizers.models import hardware
from summarizers.models.conversion import ENCODER_FAMILIES, WRITER_FAMILIES, converted
from summarizers.models.engines import Encoder, Writer
from summarizers.models.hub import base_of, config_file, read_json


def _runs_in_int8(name: str, place: str, families: tuple[str, ...]) -> bool:
    if place != "cpu" or hardware.precision() != "auto":
        return False
    config = read_json(config_file(base_of(name)))
    activation = config.get("hidden_act") or config.get("activation_function", "gelu")
    return config.get("model_type") in families and activation == "gelu"


def open_encoder(name: str, auto_class: str) -> Encoder:
    place = hardware.encoder_device()
    if _runs_in_int8(name, place, ENCODER_FAMILIES):
        from summarizers.models.int8_engine import Int8Encoder

        return Int8Encoder(converted(name, auto_class))
    from summarizers.models.torch_engine import TorchEncoder

    return TorchEncoder(name, auto_class, place)


def open_writer(name: str, place: str) -> Writer:
    if _runs_in_int8(name, place, WRITER_FAMILIES):
        from summarizers.models.int8_engine import Int8Writer

        return Int8Writer(converted(name, "AutoModelForSeq2SeqLM"))
    from summarizers.models.torch_engine import TorchWriter

    return TorchWriter(name, place)
