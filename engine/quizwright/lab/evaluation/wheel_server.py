"""llama.cpp's server as the `xllamacpp` wheel builds it, started with the flags of `llama-server` that we use."""

import threading
from argparse import ArgumentParser

import xllamacpp


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--offline", action="store_true")
    for flag in ("--model", "--host", "--api-key"):
        parser.add_argument(flag, required=True)
    for flag in ("--port", "--ctx-size", "--threads"):
        parser.add_argument(flag, type=int, required=True)
    parser.add_argument("--gpu-layers", type=int)
    flags, settings = parser.parse_args(), xllamacpp.CommonParams()
    settings.model.path, settings.offline, settings.n_ctx = flags.model, flags.offline, flags.ctx_size
    settings.hostnames, settings.port, settings.api_keys = [flags.host], flags.port, [flags.api_key]
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = flags.threads
    if flags.gpu_layers is not None:
        settings.n_gpu_layers = flags.gpu_layers
    _server = xllamacpp.Server(settings)  # It serves from threads of its own, for as long as it is held.
    threading.Event().wait()


if __name__ == "__main__":
    main()
