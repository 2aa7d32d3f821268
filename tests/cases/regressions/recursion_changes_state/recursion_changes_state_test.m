fprintf('%d\n', sum(recursion_changes_state(3)), sum(recursion_changes_state(2)));
