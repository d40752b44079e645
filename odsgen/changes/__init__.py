"""What a change to definitions breaks, for `odsgen diff`.

`comparing` pairs the definitions of two `versions`. `doubts` says what of a pair may differ, by `fingerprints`, the
solver and the `questions` that checks ask. `op_trials` and `type_trials` make old IR that could show it, and `readings`
tries that under both versions. `python_api` compares the generated modules.
"""

from odsgen.changes.comparing import compare as compare
from odsgen.changes.findings import Change as Change
from odsgen.changes.revisions import RevisionError as RevisionError
from odsgen.changes.revisions import checked_out as checked_out
from odsgen.changes.versions import Version as Version
