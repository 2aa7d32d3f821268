function x = hidden()
x = 7;
end
