function [y, count] = slidefold(w, f, start)
% Fold each window with the element-wise function F, and count its values.
count = zeros(numel(w.centres), size(w.lines, 2));
y = m2c.like(count + start, w.lines);
for offset = coder.unroll(-w.before:w.after, w.before + w.after < 32)
    [values, counted] = m2c.slid(w, offset);
    y = m2c.select(counted, f(y, values), y);
    count = count + counted;
end
end
