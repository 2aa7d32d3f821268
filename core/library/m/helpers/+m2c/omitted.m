function tf = omitted(x)
% True for the placeholder [] that stands for a default argument.
tf = m2c.known(m2c.isnull(x));
end
