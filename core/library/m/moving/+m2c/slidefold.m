function [y, count] = slidefold(w, f, start, term, centre)
% Fold each window with the element-wise function F, and count its values. With TERM, what is folded is TERM of each
% value and of the window's own element of CENTRE.
count = zeros(numel(w.centres), size(w.lines, 2));
if nargin < 4
    [term, centre] = deal(@(value, ~) value, count);
end
y = m2c.like(count + start, w.lines);
if coder.target('MATLAB')
    for offset = -w.before:w.after
        [values, counted] = m2c.slid(w, offset);
        y = m2c.select(counted, f(y, term(values, centre)), y);
        count = count + counted;
    end
    return
end
% Compiled, a loop over each window keeps the fold in registers.
n = size(w.lines, 1);
skipped = m2c.select(w.discard, w.before, 0);
if ~isreal(w.lines)
    y = complex(y);
end
coder.unroll(false);
for c = 1:size(y, 2)
    coder.unroll(false);
    for r = 1:size(y, 1)
        running = y(r, c);
        counted = 0;
        coder.unroll(false);
        for k = 1:w.before + w.after + 1
            at = r + (skipped - w.before) + k - 1;
            inside = at >= 1 && at <= n;
            value = m2c.like(w.padding, w.lines);
            if inside
                value = w.lines(at, c);
            end
            counts = (inside | ~w.shrink) & ~(m2c.omitsnan(w.given) & isnan(value));
            running = m2c.select(counts, f(running, term(value, centre(r, c))), running);
            counted = counted + counts;
        end
        y(r, c) = running;
        count(r, c) = counted;
    end
end
end
