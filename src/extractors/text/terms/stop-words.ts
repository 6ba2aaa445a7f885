const ENGLISH = `
a an the this that these those some any each every either neither both all such other others another own same
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
it its itself they them their theirs themselves im ive youre youve theyre thats whats hes shes
what which who whom whose when where why how whatever whenever wherever whether
am is are was were be been being have has had having do does did doing done
will would shall should can could may might must
no not nor never cannot dont doesnt didnt isnt arent wasnt werent cant wont havent hasnt couldnt wouldnt shouldnt
and or but if because as so than then though although while until unless since yet
of at by for with without about against between among into onto through during before after above below
to from up down in out on off over under upon within across along around toward towards via per
again once here there very too also just only really quite rather even ever more most much many
oh ah um uh hmm s t`;

/** The commonest function words of some other languages, without those that are also English words or names. */
const OTHERS = `
el los las una unos del que por para como pero es de en y
le les une des du et est dans pour avec qui je tu nous vous
der das und ist ein eine nicht ich zu auf fur
che di il della uma nao het een
и в во на не что я с со он она как а то по но из у к за от это`;

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${OTHERS}`.trim().split(/\s+/));
