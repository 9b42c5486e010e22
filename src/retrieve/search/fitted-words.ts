// Written by eval/ranker/main.js --words. The signals depend on these, so build and fit the ranking again after that.
import type { FittedWeights } from "./columns.js";

/** The logarithm of a term's weight is the sum of its traits with these. */
export const TERM_WEIGHTS: FittedWeights = {
  any: -0.31,
  others: -0.49,
  rarity: 0.76,
  identifier: -0.32,
  phrase: -0.67,
  title: 0.61,
  titleOfLong: 0.23,
  titlePhrase: -0.9,
  prose: 0.16,
  code: 0.15,
  onlyCode: -0.49,
  onlyLog: -0.65,
  worth: 0.64,
  own: -0.57,
  partOfKnown: -0.47,
  late: -0.3,
  clumped: 0.06,
  inProduct: 0.25,
  single: 0.31,
  inNames: 0.53,
};

/** The stems that most projects' messages have, the commonest first. */
export const COMMON_STEMS: readonly string[] = `
  use not test chang fix add remov but also onli error code make updat new need no all ad set case instead more now some
  support check valu allow default version name file call issu work one function other commit run return time implement
  method up user type requir becaus any sinc exist get same includ fail pass creat current befor caus correct out after
  base result move like without handl differ list alreadi option class previous avoid don both bug see direct messag while
  exampl still doesn actual behavior just first modul generat non order provid possibl replac addit each string follow
  improv line two alway even logic such way contain depend import except relat object match start note request ensur howev
  between document path due number releas about enabl variabl specif most build refer valid data expect well defin re
  separ seem perform introduc doc explicit usag attribut problem comment key part mean format made sourc warn here take
  want origin cach level longer old empti miss prevent break specifi local multipl via singl link inform load rather
  argument better process initi appli look compat failur output dure futur command end config back per through modifi
  paramet place disabl deprec help configur avail instanc tri true featur execut refactor skip report found find close
  access fals happen instal mani consist anoth patch condit packag complet proper under context block over common point
  ignor keep show sure too lead given onc read simpl log custom within abl clean insid limit attempt oper reason present
  write effect own second try done until address thing reduc clear accept confus duplic go main renam bit environ around
  delet detect server everi intern last resolv necessari assert cannot directori easier either few index mode style veri
  wrong merg unnecessari system control incorrect extra similar consid full less detail much otherwis state switch convert
  section appear small long window manag store ve never extens reli target librari trigger entri right simplifi forc
  header invalid filter print again copi didn field let recent itself potenti content descript do rais drop have interfac
  normal setup turn revert definit final continu manual flag abov global unit yet top though integr collect remain affect
  cover later come script maintain assum search util isn basic realli unus know put suggest text standard step side down
  hard etc page event give loop mark memori properti size account input pars therefor locat map broken larg none leav
  select sort wrap info occur project particular against describ entir intend redund pull root built charact posit space
  split structur determin regress stop debug outsid overrid simpli extend mention automat good public approach behaviour
  form further indic open pre safe save statement track action think altern compar core least next pattern share general
  minor templat left tag accord migrat sever won develop job off relev cleanup sometim becom lot parent assign conflict
  count expos self tabl upgrad connect pick sens applic respect below exact client els helper creation extern group array
  inlin notic purpos special branch decid increas older partial privat solut respons thus token handler latest probabl
  someth success suit tool unless major nest queri platform adjust certain correspond encod identifi littl multi repres
  static total word inconsist known across lib produc situat catch combin discuss real receiv display exclud often throw
  anyway auto backward complex convers coverag doubl element ll prefix rule signatur various verifi lower repeat appropri
  dynam invok metadata regist render reus syntax arg comparison hope signific wasn env date extract fact generic id secur
  strict desir explain prepar preserv review although anyth associ calcul fine forward iter runtim say whole wrapper zero
  easi everyth length rang readabl restor slight workaround three typo prior unexpect bad optim interact meant scope
  propos faster hook treat item regular rest author boolean expand fall mechan minim push recommend repo seen equal max
  send away byte enough plan idea slow sync clarifi interpret model twice unfortun unlik compil scenario shouldn solv
  constant stack abstract activ design far inherit master noth restrict term vs written binari hit product quot regardless
  short visibl bodi comput construct discov exit ident imag lack resourc status express obvious past post prefer reset
  liter alias enforc port align whitespac abil`
  .trim()
  .split(/\s+/);
