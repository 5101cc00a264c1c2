"""Controls as Flet's client holds them: plain dictionaries, which patches change."""

from flet.controls.object_patch import Operation


def apply_patch(control, tree, *operations):
    paths = dict(_paths_in(tree, ()))

    def place(number):
        found = control
        for key in paths[number]:
            found = found[key]
        return found

    for code, number, key, *rest in operations:
        operation, target = Operation(code), place(number)
        if operation is Operation.Remove:
            del target[key]
            continue
        if operation is Operation.Move:
            value = target.pop(key)
            target, key = place(rest[0]), rest[1]
        else:
            value = rest[0]
        if target is control and key == 0:
            control.update(value)
        elif isinstance(target, list) and operation is not Operation.Replace:
            target.insert(key, value)
        else:
            target[key] = value


def _paths_in(tree, path):
    yield tree[0], path
    for key, branch in tree[1].items() if tree[1:] else ():
        yield from _paths_in(branch, (*path, key))


def controls_in(value):
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            if "_i" in value:
                yield value
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))
