import os

# Tests run side by side, so each keeps to one core, and none may use the developer's own store.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop("ASC_DATA_STORE", None)
