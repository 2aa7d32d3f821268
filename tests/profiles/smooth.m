function v = smooth(u)
%SMOOTH Reads each element four times, of which the cache should serve three.
v = (u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2) + u(2:end-1, 3:end)) / 4;
end
