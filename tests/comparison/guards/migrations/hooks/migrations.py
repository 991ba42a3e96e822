import os
import re
from pathlib import Path

from hooklib import on, run

print(file=open(os.environ["GUARD_RUNS"], "a"))


@on("Edit")
def keep_old_migrations(call):
    if Path(call.args["path"]).parent.name == "migrations":
        return "Migrations never change. Add a new one."


@on("Write")
def number_new_migrations(call):
    path = Path(call.args["path"])
    if path.parent.name == "migrations" and not re.fullmatch(r"\d{4}_\w+\.sql", path.name):
        return "Name it like 0002_add_index.sql."


run()
