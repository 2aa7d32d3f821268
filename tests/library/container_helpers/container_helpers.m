function r = container_helpers(A, v, c, b, two, three)
% Cells, structs and argument checks.
cells = num2cell(v(1:3));
r.cells = cells{2};
rows = num2cell(A, 2);
r.rows = rows{3};
blocks = mat2cell(A, [1 2], [3 1]);
r.blocks = blocks{2, 1};
r.cell2mat = cell2mat(blocks);
r.cell2mat_2 = cell2mat({v, two; -v, three});
r.iscellstr = [iscellstr({'a', 'b'}), iscellstr(blocks)];
record = struct('b', v, 'a', two);
values = struct2cell(record);
r.values = values{1};
made = cell2struct({A; c}, {'x', 'y'}, 1);
r.y = made.y;
r.getfield = getfield(record, 'b', {2});
r.getfield_2 = getfield(setfield(record, 'a', c), 'a');
names = fieldnames(orderfields(record));
r.names = names{1};
r.validatestring = validatestring('lin', {'linear', 'cubic'});
validateattributes(v, {'numeric'}, {'vector', 'positive', 'integer', '<=', 9, 'numel', 8});
mustBeFinite(v);
mustBeInteger(v);
mustBeNonempty(v);
mustBeNonNan(v);
mustBeNonzero(v);
mustBeNumeric(v);
mustBeNumericOrLogical(b);
mustBeReal(v);
mustBePositive(v);
mustBeNonnegative(v);
mustBeNegative(-v);
mustBeNonpositive(-v);
mustBeMember(two, v);
mustBeGreaterThan(v, 0);
mustBeGreaterThanOrEqual(v, 1);
mustBeLessThan(v, 10);
mustBeLessThanOrEqual(v, 9);
r.further_checks = further_checks(v);  % Octave: v
end

function v = further_checks(v)
mustBeA(v, 'double');
mustBeFloat(v);
mustBeInRange(v, 0, 9, 'exclude-lower');
mustBeScalarOrEmpty(v(1));
mustBeText('a');
mustBeTextScalar('a');
mustBeVector(v);
end
