"""The running bot: referee, scheduler, courier and command line. Internal, bar `create_bot`."""

import os

# NumPy reads this as it loads. Our matrices are small, and on a busy host its threads wait for each
# other so long that the odds of a sea battle take ten times as much.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
