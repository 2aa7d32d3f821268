function y = setresult(y, asRow, varargin)
% Orient the result of a set operation, unless it is made of rows.
if ~any(strcmpi(varargin, 'rows'))
    y = m2c.orient(y, asRow);
end
end
