function fails(action, fragment)
% Fail unless the action raises an error whose message holds the fragment.
try
    action();
catch problem
    assert(contains(problem.message, fragment), 'test:differs', 'another error: %s', problem.message);
    return
end
error('test:differs', 'no error from %s', func2str(action));
end
