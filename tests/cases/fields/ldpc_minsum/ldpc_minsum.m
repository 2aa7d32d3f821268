function [c, it] = ldpc_minsum(H, llr, maxit)
[M,N] = size(H);
for m = 1:M
    chk(m).v = find(H(m,:));
    chk(m).msg = zeros(1,length(chk(m).v));
end
Lq = llr;
for it = 1:maxit
    for m = 1:M
        q = Lq(chk(m).v) - chk(m).msg;
        for k = 1:length(q)
            o = q([1:k-1 k+1:end]);
            chk(m).msg(k) = 0.75*prod(sign(o))*min(abs(o));
        end
        Lq(chk(m).v) = q + chk(m).msg;
    end
    c = Lq < 0;
    if ~any(mod(H*c',2)), break, end
end
