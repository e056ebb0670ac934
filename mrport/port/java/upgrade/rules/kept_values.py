"""The new API reads a group's first value before `reduce` starts, into the object that held the last one."""

from mrport.port.java.tracing.tasks import Part
from mrport.port.java.upgrade.effects import keepers
from mrport.port.java.upgrade.work import Work


def apply(work: Work) -> None:
    for method, hook in work.reshaped.items():
        for place in keepers(work, method, Part.VALUE, early=True) if hook.name == "reduce" else ():
            reason = f"{work.quote(place)} keeps a value for the next key, and the new API overwrites it sooner."
            work.refuse(place, reason, "Keep a copy: WritableUtils.clone(value, conf).")
