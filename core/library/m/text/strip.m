function y = strip(x, varargin)
% Text without white space, or a given character, on the 'left', 'right' or 'both' sides.
side = 'both';
if nargin > 1 && strlength(varargin{1}) > 1
    side = varargin{1};
    varargin = varargin(2:end);
end
given = m2c.flags('strip', {'left', 'right', 'both'}, side);
if isempty(varargin)
    unwanted = @isspace;
else
    unwanted = @(text) text == char(varargin{1});
end
y = m2c.eachtext(@(text) m2c.trimmed(text, unwanted(text), ~given.right, ~given.left), x);
end
