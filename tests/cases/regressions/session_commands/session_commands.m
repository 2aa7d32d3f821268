function r = session_commands(x, n, show, unused)
% Habits of code that was written for a MATLAB session.
error(nargchk(3, 4, nargin));
if ~exist('unused')
    unused = 2;
end
if n > 2
    late = 1;
end
r.exists = [unused, exist("late", "var"), exist('no_such_thing', 'builtin')];
k = 1;
while k <= numel(x) & x(k) > 0 & n > 0
    k = k + 1;
end
r.walked = k;
r.arity = [nargin(@(a, b) a), nargin('session_commands'), numel(mfilename)];
r.texts = strcmp({char(96 + n)}, {'c', 'd'});

rand('state', n);
first = rand(1, 3);
rand('state', n);
again = rand(1, 3);
rand('state', n + 1);
r.seeded = [isequal(first, again), isequal(first, rand(1, 3))];

state = warning('off', 'all');
warning(state);
message = '';
if n < 0
    message = 'negative';
end
error(message);
if show
    h = plot(x);
    set(h, 'LineWidth', 2);
    title(datestr(now));
    drawnow
end
end
