// A weight lies between 0 and 1. weights.map reads weights.csv.
in_range: [1*] F(weight_out_of_range)
