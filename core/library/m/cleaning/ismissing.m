function tf = ismissing(x, indicators)
% Which elements are NaN, or one of the given values.
if nargin == 1
    tf = isnan(x);
else
    tf = ismember(x, indicators) | (isnan(x) & anynan(indicators));
end
end
