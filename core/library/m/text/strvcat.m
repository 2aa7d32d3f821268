function text = strvcat(varargin)
% Texts as the padded rows of a char array, leaving out the empty ones.
text = '';
for k = coder.unroll(1:nargin)
    if isempty(text)
        text = char(varargin{k});
    elseif ~isempty(varargin{k})
        text = char(text, varargin{k});
    end
end
end
