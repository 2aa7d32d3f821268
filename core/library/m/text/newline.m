function c = newline()
% The line feed character.
c = char(10);
end
