O(pay)
goal conflict_free expect refuted
