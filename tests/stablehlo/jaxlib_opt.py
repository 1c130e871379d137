#!/usr/bin/env python3
"""As much of mlir-opt as the tests here use, done by jaxlib 0.10.2, which has the dialects of StableHLO."""

import argparse
import io
import re
import sys
from pathlib import Path

from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import chlo, mhlo, sdy, stablehlo

MARKER = b"// -----\n"


def new_context() -> ir.Context:
    registry = ir.DialectRegistry()
    _jax_mlir_ext.register_dialects(registry)
    context = ir.Context()
    context.append_dialect_registry(registry)
    context.load_all_available_dialects()
    for dialect in chlo, sdy, stablehlo:
        dialect.register_dialect(context)
    mhlo.register_mhlo_dialect(context)
    context.allow_unregistered_dialects = True
    # Nothing but an artifact loads the quant dialect.
    empty = stablehlo.serialize_portable_artifact(ir.Module.parse("module {}", context), "1.0.0")
    stablehlo.deserialize_portable_artifact(context, empty)
    return context


def written(module: ir.Module, options: argparse.Namespace) -> bytes:
    if not options.emit_bytecode:
        text: str = module.operation.get_asm(print_generic_op_form=options.mlir_print_op_generic)
        return text.rstrip("\n").encode() + b"\n\n"
    out = io.BytesIO()
    module.operation.write_bytecode(out, desired_version=options.emit_bytecode_version)
    return out.getvalue()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="-")
    parser.add_argument("--emit-bytecode-version", type=int)
    for flag in "allow-unregistered-dialect", "emit-bytecode", "mlir-print-op-generic", "split-input-file":
        parser.add_argument(f"--{flag}", action="store_true")
    options = parser.parse_args()
    source = sys.stdin.buffer.read() if options.file == "-" else Path(options.file).read_bytes()

    context, outputs, lines_before, status = new_context(), [], 0, 0
    for part in source.split(MARKER) if options.split_input_file else [source]:
        try:
            outputs.append(written(ir.Module.parse(b"\n" * lines_before + part, context), options))
        except ir.MLIRError as error:
            print(re.sub(r'(?s).*?error: "-"(:\d+:\d+): ', r"-\1: error: ", str(error), count=1), file=sys.stderr)
            outputs.append(b"")
            status = 1
        lines_before += part.count(b"\n") + 1
    sys.stdout.buffer.write(MARKER.join(outputs))
    return status


if __name__ == "__main__":
    sys.exit(main())
