function y = cast(x, name, prototype)
% Convert to a class given by name, or to the class and complexity of a prototype.
if nargin == 2
    y = m2c.cast(x, m2c.word(name));
else
    if ~strcmpi(name, 'like')
        m2c.badoption('cast', name);
    end
    y = m2c.cast(x, class(prototype));
    if ~isreal(prototype) && isreal(y)
        y = complex(y);
    end
end
end
