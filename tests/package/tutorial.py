"""Usage: tutorial.py PAGE. Follows the tutorial in the working directory, as a reader would.

A `console` block has commands after `$ `. Each must succeed, unless the next one is `echo $?`,
whose output then gives its status. A block after `<!-- file: PATH -->` is saved to that path.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
COMMAND = re.compile(
    r"^\$ (?!echo \$\?)(.*)\n(?:(?!\$ ).*\n)*(?:\$ echo \$\?\n(\d+)\n)?", re.MULTILINE
)

count = 0
for path, language, text in BLOCK.findall(Path(sys.argv[1]).read_text("utf-8")):
    if path:
        Path(path).write_text(text, "utf-8")
    for command, status in COMMAND.findall(text) if language == "console" else ():
        print("$", command, flush=True)
        found = subprocess.run(["bash", "-c", command], check=False).returncode
        if found != int(status or 0):
            sys.exit(f"The status was {found}, and the tutorial shows {status or 0}.")
        count += 1
sys.exit(0 if count > 0 else "The tutorial has no command.")
