function p = phases(V)
% The phase of the last large element in each column. Dividing by it makes a basis the same whichever code found it.
% No simple ratio of elements lies near this threshold, so rounding does not change the choice.
large = abs(V) >= 0.3871 * m2c.largest(abs(V), 1);
last = m2c.largest(large .* (1:size(V, 1))', 1);
p = m2c.phase(m2c.reduce('sum', V .* ((1:size(V, 1))' == last), 1));
end
