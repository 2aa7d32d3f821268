function [given, data] = flags(name, allowed, varargin)
% Split arguments into a struct that says which ALLOWED words were given, and a cell of the arguments that are not text.
given = struct();
for f = coder.unroll(1:numel(allowed))
    given.(allowed{f}) = false;
end
data = {};
for k = coder.unroll(1:numel(varargin))
    if ~m2c.istext(varargin{k})
        data = [data, varargin(k)];
    elseif ~m2c.isconstant(varargin{k})
        chosen = strcmpi(varargin{k}, allowed);
        for f = coder.unroll(1:numel(allowed))
            given.(allowed{f}) = given.(allowed{f}) || chosen(f);
        end
        if ~any(chosen)
            m2c.badoption(name, varargin{k});
        end
    elseif isfield(given, m2c.word(varargin{k}))
        given.(m2c.word(varargin{k})) = true;
    else
        m2c.badoption(name, varargin{k});
    end
end
end
