disp(nan_condition([1 0 NaN 2]));
