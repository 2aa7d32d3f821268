function tf = omitsnan(given)
% Whether the flags that were GIVEN ask to leave NaN out.
tf = given.omitnan || given.omitmissing;
end
