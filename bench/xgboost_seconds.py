"""Prints the CPU seconds of each of some fits of XGBoost to a CSV whose target is last, as JSON: FILE COUNT."""
import json
import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = "1"

import pandas
import xgboost

table = pandas.read_csv(sys.argv[1], keep_default_na=False, na_values=[""])
target = table.pop(table.columns[-1])
table = table.astype({name: float if kind.kind in "if" else "category" for name, kind in table.dtypes.items()})
is_number = target.dtype.kind in "if" and target.nunique() > 2
learner = xgboost.XGBRegressor if is_number else xgboost.XGBClassifier
answers = target if is_number else target.astype("category").cat.codes

seconds = []
for _ in range(int(sys.argv[2])):
    start = time.process_time()
    learner(n_jobs=1, enable_categorical=True, random_state=0).fit(table, answers)
    seconds.append(time.process_time() - start)
print(json.dumps(seconds))
