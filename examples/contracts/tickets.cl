// A help desk, one ticket at a time. tickets.map runs it once for each ticket of tickets.csv.
answer: [1*][opened] O(answered)_O(apology)
prompt: [1*] F(late)
