"""A mypy plugin that checks the fields given to `replace` and to a scene's `change` methods.

Both take their fields as keywords, which mypy alone lets through whatever they are called.
"""

from collections.abc import Callable

from mypy.expandtype import expand_type
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.typeops import type_object_type
from mypy.types import CallableType, Instance, Type, TypeVarType, get_proper_type

_REPLACE = ("msgspec.structs.replace", "msgspec._core.replace")
_CHANGES = ("Scene.change", "Scene.change_combatant", "Scene.change_fight", "Scene.change_world")


def _with_fields_of(value: Type, signature: CallableType) -> CallableType:
    """Returns `signature` with the fields of that struct in place of its `**fields`."""
    struct = get_proper_type(value)
    if isinstance(struct, TypeVarType):
        struct = get_proper_type(struct.upper_bound)
    if not isinstance(struct, Instance) or signature.arg_kinds[-1] != ARG_STAR2:
        return signature
    constructor = type_object_type(struct.type)
    if not isinstance(constructor, CallableType):
        return signature
    arguments = {variable.id: given for variable, given in zip(struct.type.defn.type_vars, struct.args, strict=True)}
    return signature.copy_modified(
        arg_types=[*signature.arg_types[:-1], *(expand_type(each, arguments) for each in constructor.arg_types)],
        arg_kinds=[*signature.arg_kinds[:-1], *(ARG_NAMED_OPT for _ in constructor.arg_types)],
        arg_names=[*signature.arg_names[:-1], *constructor.arg_names],
    )


def _replace(context: FunctionSigContext) -> CallableType:
    return _with_fields_of(context.api.get_expression_type(context.args[0][0]), context.default_signature)


def _change(context: MethodSigContext) -> CallableType:
    # Each of these methods returns the value that it changed.
    return _with_fields_of(context.default_signature.ret_type, context.default_signature)


class TypedChanges(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], CallableType] | None:
        return _replace if fullname in _REPLACE else None

    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], CallableType] | None:
        return _change if fullname.endswith(_CHANGES) else None


def plugin(version: str) -> type[Plugin]:
    return TypedChanges
