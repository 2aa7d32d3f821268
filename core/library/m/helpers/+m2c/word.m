function text = word(option)
% An option as lower-case char, ready for a switch.
if isstring(option)
    option = char(option);
end
text = lower(option);
end
