function y = eachtext(f, x)
% Apply F, a function of char, to char, to a string or to each text of a cell. Anything else passes through.
if ischar(x)
    y = f(x);
elseif isstring(x)
    y = string(f(char(x)));
else
    y = x;
    if iscell(x)
        for k = coder.unroll(1:numel(x))
            y{k} = m2c.eachtext(f, x{k});
        end
    end
end
end
