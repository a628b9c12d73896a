"""Lets Hustings check an MPI program in Python. Put this package's folder first on the path:

    hustings check --program 'PYTHONPATH=DIR python3 election.py' \\
        --leader-pattern 'leader is (\\d+)'

Importing it runs the script again from the top, in a fork for each rank that Hustings asks for.
"""

import types

from . import MPI, _rank

__all__ = ["MPI", "rc"]
__version__ = "3.1.4"
rc = types.SimpleNamespace()

_rank.serve(MPI._join)
