// Games to start from, and the options that most games need.
import {N_} from '../i18n.js';

export const EXAMPLES = [{
    title: N_('Three in a row, then slide'),
    text: `[trio]
maxFile = c
maxRank = 3
customPiece1 = s:mW
startFen = 3/3/3[SSSsss] w
pieceDrops = true
mustDrop = true
connectN = 3
nMoveRule = 0
`,
}, {
    title: N_('A race of pawns'),
    text: `[race]
maxFile = c
maxRank = 5
customPiece1 = p:mfWcfF
startFen = ppp/3/3/3/PPP w
flagRegionWhite = *5
flagRegionBlack = *1
stalemateValue = loss
`,
}, {
    title: N_('Falling stones, in three versions'),
    text: `[falling]
maxFile = d
maxRank = 4
immobile = s
startFen = 4/4/4/4[SSSSSSSSssssssss] w
pieceDrops = true
enclosingDrop = top
connectN = 3

[falling-four:falling]
connectN = 4

[falling-avoid:falling]
connectValue = loss
`,
}, {
    title: N_('A little chess'),
    text: `[little-chess:gardner]
maxFile = c
maxRank = 4
startFen = 1nk/3/P2/K2 w
promotionRegionWhite = *4
`,
}, {
    title: N_('Dōbutsu shōgi with fewer animals'),
    text: `[small-zoo:dobutsu]
startFen = 1le/3/1C1/1L1 w
`,
}];

export const OPTIONS = [
    ['[mine:gardner]', N_('Begins a game. After a colon comes the one that it takes its other rules from.')],
    ['maxFile = d\nmaxRank = 4', N_('The board’s last file and rank.')],
    ['startFen = 2k1/4/4/RK2[Pp] w',
        N_('The start, rank by rank from the top. Capitals are White’s, and the hands are in brackets.')],
    ['king = k\nrook = r', N_('A piece of chess, and its letter.')],
    ['customPiece1 = p:mfWcfF', N_('A piece of your own. W steps straight, F diagonally, N as a knight; ' +
        'before them, f is forward, m only to move and c only to capture.')],
    ['pieceDrops = true\ncapturesToHand = true',
        N_('Pieces are dropped from the hand, and captures go there.')],
    ['mustCapture = true', N_('Whoever can capture must.')],
    ['connectN = 3', N_('So many in a row win.')],
    ['flagRegionWhite = *4', N_('White wins by reaching these squares.')],
    ['stalemateValue = loss', N_('The result for a side that has no move.')],
    ['extinctionValue = loss\nextinctionPieceTypes = p',
        N_('The result for a side with none of these left.')],
];

/** @param {string} text */
export function isExample(text) {
    return EXAMPLES.some((example) => example.text === text);
}
