// What a check-in desk owes its passengers. check_in.3apl is proved to comply.
[1*][open_desk][(!close_desk)*][arrive] O(check_passport)
[1*][check_passport] O(issue_pass + deny)
[1*][close_desk][(!open_desk)*] F(issue_pass)
