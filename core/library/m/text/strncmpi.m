function tf = strncmpi(a, b, n)
% Whether texts agree in their first N characters but for case.
tf = strncmp(lower(a), lower(b), n);
end
