#import<ios>
int x=time(0),y=x>>7,a,b,e;main(){for(;scanf("%d%d",&a,&b),a=100-abs((x+=a)%100-50)-abs((y+=b)%100-50);e=a)e&&puts(a<e?"hotter":"cooler");puts("correct");}