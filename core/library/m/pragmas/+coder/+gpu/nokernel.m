function nokernel()
% Keep the next loop, and everything in it, on the host.
end
