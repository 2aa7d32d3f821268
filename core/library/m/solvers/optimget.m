function value = optimget(options, name, varargin)
% One of the options that optimset gives, or a default when it is empty.
value = m2c.argument({options.(name)}, 1, m2c.argument(varargin, 1, []));
end
