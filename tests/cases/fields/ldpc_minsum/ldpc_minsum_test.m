H=double(mod((1:12)'*(1:24)+(1:24).^2,5)==0); H(:,1:12)=H(:,1:12)|eye(12); H(:,24)=1;
[c,it]=ldpc_minsum(H,2+2.4*sin((1:24).^2),10);
fprintf('%d', c); fprintf('\n');
