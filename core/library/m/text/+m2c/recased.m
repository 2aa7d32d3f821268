function y = recased(text, first, shift)
% Move the letters of one case, whose alphabet starts at FIRST, by SHIFT. Latin-1 has a second run 127 places on.
place = text - first;
y = char(text + shift * ((place >= 0 & place < 26) | (place >= 127 & place <= 157 & place ~= 150)));
end
