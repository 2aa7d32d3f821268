function tf = scalarform(x, name)
% Whether X is a scalar, where that picks another form of the function NAME. Compiled code is made for one form.
tf = m2c.known(numel(x) == 1);
if ~tf && numel(x) == 1
    error('mat2cuda:scalarForm', ['A vector given to %s has one element, so MATLAB would give it another meaning ', ...
        'than this code was generated for. Treat that case apart.'], name);
end
end
