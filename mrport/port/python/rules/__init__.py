"""The rules, in the order in which they run.

A rule reads the original trees, and registers edits or refusals. Those that know a special case come first, and
settle its nodes. The general ones then rewrite what is left by the table of names, or refuse it.
Imports refuse nothing, and are mended afterwards.
"""

from collections.abc import Callable

from mrport.port.python.program import Program
from mrport.port.python.rules import (
    adapters,
    annotations,
    bases,
    chains,
    clashes,
    collectors,
    confs,
    escapes,
    file_names,
    grouping,
    helpers,
    hook_calls,
    input_file,
    keys,
    loops,
    methods,
    multiple_inputs,
    multiple_outputs,
    names,
    old_names,
    parts,
    readers,
    runners,
    samplers,
    settings,
    signatures,
    spelling,
    stand_ins,
    submit,
)

RULES: tuple[Callable[[Program], None], ...] = (
    old_names.apply,
    spelling.apply,
    signatures.apply,
    helpers.apply,
    clashes.apply,
    bases.apply,
    runners.apply,
    readers.apply,
    hook_calls.apply,
    loops.apply,
    keys.apply,
    grouping.apply,
    input_file.apply,
    settings.apply,
    parts.apply,
    file_names.apply,
    chains.apply,
    samplers.apply,
    multiple_inputs.apply,
    multiple_outputs.apply,
    stand_ins.apply,
    adapters.apply,
    submit.apply,
    collectors.apply,
    methods.apply,
    confs.apply,
    annotations.apply,
    escapes.apply,
    signatures.finish,
    names.apply,
)
