function tf = strcmpi(a, b)
% Whether texts are equal but for case.
tf = strcmp(lower(a), lower(b));
end
