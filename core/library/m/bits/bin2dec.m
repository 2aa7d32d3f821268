function x = bin2dec(text)
% The numbers that rows of binary digits stand for.
x = base2dec(text, 2);
end
